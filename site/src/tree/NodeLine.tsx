import type { TreeNode } from "../protocol";
import { Badge, classes, formatBytes, formatCount, Icon, Meter, plainText } from "../ui";
import { changeMarks, kindIcons, readMarks } from "./marks";
import "./tree.css";

export function nodeClasses({ kind, change, read, mismatch }: TreeNode): string {
  return classes(
    "node",
    `node-${kind}`,
    change && `node-${change}`,
    read && `node-${read}`,
    mismatch && "node-mismatched",
  );
}

/** What a line of a tree shows. */
export function NodeLine({ node, differs }: { node: TreeNode; differs?: boolean }) {
  const absent = node.kind === "slot" || node.change === "removed" || node.mismatch?.kind === "missing";
  return (
    <>
      <span class="node-indent" style={{ "--depth": node.level - 1 }} />
      <span class="node-toggle">{node.expandable && <Icon name={node.expanded ? "down" : "right"} />}</span>
      <Icon name={kindIcons[node.kind]} />
      <span class="node-name clipped" title={node.path}>
        {node.name}
      </span>{" "}
      <span class="node-marks">
        {differs && <Badge tone="warning">≠ differs</Badge>}
        <NodeMarks node={node} />
      </span>{" "}
      {!absent && (
        <span class="node-figures">
          <Meter share={node.share ?? 0} />
          <span class="node-rows">{node.rows !== undefined && formatCount(node.rows, "row")}</span>{" "}
          <span class={classes("node-bytes", node.rows !== undefined && "node-optional")}>
            {formatBytes(node.bytes ?? 0)}
          </span>
        </span>
      )}
    </>
  );
}

/** The most telling first, since those that do not fit are hidden. */
export function NodeMarks({ node: { change, read, mismatch, tags, from, readReason } }: { node: TreeNode }) {
  return (
    <>
      {mismatch && (
        <Badge tone="bad" title={plainText(mismatch.message)}>
          ! {mismatch.label}
        </Badge>
      )}{" "}
      {change && (
        <Badge tone={changeMarks[change].tone} title={from && `from ${from}`}>
          {changeMarks[change].label}
        </Badge>
      )}{" "}
      {read && (
        <Badge tone={readMarks[read].tone} title={readReason && plainText(readReason)}>
          {readMarks[read].label}
        </Badge>
      )}
      {tags?.map((tag) => [" ", <Badge key={tag}>{tag}</Badge>])}
    </>
  );
}
