// A small script that keeps a slow line busy while the page's own arrives and starts. The course goes first, as it is read first.
import { downloadAhead, versioned } from "./engine/download";

const ahead = (name: string) => downloadAhead(versioned(new URL(name, import.meta.url)));

ahead("course.json")
  .then((course) => course?.clone().arrayBuffer())
  .then(() => ahead("hivelab.wasm"))
  .catch(() => {}); // the page meets the same failure, and reports it
