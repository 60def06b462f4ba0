import { Icon, type IconName } from "../ui";
import "./tree.css";

const levels: { kind: string; icon: IconName; name: string; meaning: string }[] = [
  { kind: "table", icon: "table", name: "trips", meaning: "A table is a directory," },
  { kind: "partition", icon: "folder", name: "city=Oslo", meaning: "a partition is one inside it," },
  { kind: "bucket", icon: "bucket", name: "000001_0", meaning: "and a bucket is a file." },
];

/** How to read the tree, shown while there is no table in it. */
export function Legend() {
  return (
    <figure class="legend">
      {levels.map(({ kind, icon, name, meaning }, depth) => (
        <p key={kind}>
          <span class={`node node-${kind}`} style={{ paddingLeft: `${depth * 1.1}em` }} aria-hidden="true">
            <Icon name={icon} />
            <span class="node-name">{name}</span>
          </span>
          {meaning}
        </p>
      ))}
      <figcaption>Run the script, and they appear here.</figcaption>
    </figure>
  );
}
