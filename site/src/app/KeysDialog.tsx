import { Dialog, modifierKey } from "../ui";

const shortcuts: Record<string, [action: string, keys: string[]][]> = {
  Anywhere: [
    ["Run the script, or the selection", [modifierKey, "Enter"]],
    ["Run the statement at the cursor", [modifierKey, "Shift", "Enter"]],
    ["Step to the next statement", ["Alt", "Enter"]],
    ["Cancel a run", ["Esc"]],
  ],
  "In the editor": [
    ["Show completions", ["Ctrl", "Space"]],
    ["Take a completion", ["Tab"]],
    ["Help on the word at the cursor", [modifierKey, "I"]],
    ["Comment lines out or in", [modifierKey, "/"]],
  ],
  "Outside the editor": [
    ["Undo a step", [modifierKey, "Z"]],
    ["Redo a step", [modifierKey, "Shift", "Z"]],
    ["Move in the tree, a grid or the timeline", ["Arrows"]],
    ["Inspect a file or a row", ["Enter"]],
  ],
};

export function KeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(shortcuts).map(([place, rows]) => (
        <table key={place} class="table shortcuts">
          <caption class="caption">{place}</caption>
          <tbody>
            {rows.map(([action, keys]) => (
              <tr key={action}>
                <td>{action}</td>
                <td class="number">{keys.map((key) => [" ", <kbd key={key}>{key}</kbd>])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </Dialog>
  );
}
