import type { PlanNode } from "../protocol";
import { formatCount, Sentence } from "../ui";

/** Draws a plan as rows flow through it: tables at the top, the result at the bottom. */
export function Plan({ plan }: { plan: PlanNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide plan must scroll by keyboard
    <figure class="scroll plan" tabIndex={0} aria-label="Plan">
      <Branch node={plan} />
    </figure>
  );
}

function Branch({ node }: { node: PlanNode }) {
  return (
    <div class="plan-branch">
      {node.children && (
        <div class="plan-inputs">
          {node.children.map((child, index) => (
            <div key={index} class="plan-input">
              <Branch node={child} />
              <span class="plan-edge" />
            </div>
          ))}
        </div>
      )}
      {node.children && <span class="plan-arrow" />}
      <div class={node.children ? "plan-step" : "plan-step plan-source"}>
        <strong>{node.title}</strong>
        {node.rows !== undefined && <span class="plan-rows">{formatCount(node.rows, "row")}</span>}
        {node.detail && (
          <p class="muted">
            <Sentence text={node.detail} />
          </p>
        )}
      </div>
    </div>
  );
}
