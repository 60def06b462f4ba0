// embed.html, for sites that allow an <iframe> but no script: one <hive-lab>, with the query as its attributes.
import { sharePrefix } from "../share/address";
import "./frame.css";

const attributes = ["lesson", "hive", "exact", "samples", "theme", "readonly", "panes", "autorun"];
const query = new URLSearchParams(location.search);
const lab = document.createElement("hive-lab");
lab.toggleAttribute("fill");
for (const name of attributes) {
  const value = query.get(name);
  if (value !== null) lab.setAttribute(name, value);
}
if (location.hash.startsWith(sharePrefix)) lab.setAttribute("link", location.hash);
const script = query.get("script");
if (script !== null) lab.append(Object.assign(document.createElement("pre"), { textContent: script }));
document.body.append(lab);
addEventListener("hashchange", () => location.reload());
