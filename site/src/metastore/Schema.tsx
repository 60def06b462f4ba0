import type { Column } from "../protocol";
import { ColumnName } from "../ui";

export function Schema({ columns }: { columns: Column[] }) {
  return (
    <ul class="schema mono">
      {columns.map((column) => (
        <li key={column.name}>
          <ColumnName column={column} /> <span class="muted">{column.type}</span>
        </li>
      ))}
    </ul>
  );
}
