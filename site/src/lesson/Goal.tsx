import type { Input } from "../protocol";
import { type LabStore, useAnswer } from "../store";
import { StaticTree } from "../tree/StaticTree";
import { Failure, Loading, Sentence, Value } from "../ui";

/** What a task asks for: a ghost of the tree, the rows of an answer, or budgets. */
export function Goal({ lab, input }: { lab: LabStore; input: Input<"lessonGoal"> }) {
  const { value, error } = useAnswer(lab, "lessonGoal", input);
  if (error) return <Failure message={error} />;
  if (!value) return <Loading />;
  const { nodes, columns, rows = [], notes = [] } = value;
  return (
    <figure class="goal" aria-label="The goal">
      {nodes && <StaticTree label="The warehouse in the goal" nodes={nodes} />}
      {columns && <p class="caption">Your query should give</p>}
      {columns && (
        <table class="table mono">
          <thead class="visually-hidden">
            <tr>
              {columns.map((name, index) => (
                <th key={index}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((cell, column) => (
                  <td key={column}>
                    <Value value={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {notes.map((note) => (
        <p key={note}>
          <Sentence text={note} />
        </p>
      ))}
      {nodes && <figcaption class="caption">Lines with ≠ differ from yours. Files may have other names.</figcaption>}
    </figure>
  );
}
