import type { TreeNode } from "../protocol";
import { classes } from "../ui";
import { NodeLine, nodeClasses } from "./NodeLine";

/** A short tree that is only looked at: a lesson's goal, or one side of a comparison. */
export function StaticTree({ label, nodes }: { label: string; nodes: (TreeNode & { differs?: boolean })[] }) {
  return (
    <ul class="tree static-tree" aria-label={label}>
      {nodes.map((node) => (
        <li key={node.path} class={classes(nodeClasses(node), node.differs && "node-differs")}>
          <span class="visually-hidden">Level {node.level}: </span>
          <NodeLine node={node} differs={node.differs} />
        </li>
      ))}
    </ul>
  );
}
