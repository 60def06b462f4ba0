import type { Change, Result } from "../protocol";
import type { LabStore } from "../store";
import { changeMarks } from "../tree/marks";
import { Badge, baseName, formatNumber, Path } from "../ui";

const mostListed = 30;

/** The paths that a statement changed, for one that has no rows to show. */
export function Changes({ lab, result }: { lab: LabStore; result: Result }) {
  const changes = result.changes?.slice(0, mostListed) ?? [];
  const more = (result.changeCount ?? 0) - changes.length;
  if (changes.length === 0) return null;
  return (
    <ul class="changes" aria-label="Changes">
      {changes.map((change) => (
        <li key={`${change.kind} ${change.path}`}>
          <ChangeLine lab={lab} change={change} />
        </li>
      ))}
      {more > 0 && <li class="caption">and {formatNumber(more)} more</li>}
    </ul>
  );
}

function ChangeLine({ lab, change: { kind, disk, path, from, directory } }: { lab: LabStore; change: Change }) {
  const name = baseName(path);
  return (
    <button
      type="button"
      data-goes-to={from && path}
      data-label={name}
      onClick={() => lab.reveal(path, disk)}
      onPointerEnter={() => (lab.highlighted.value = path)}
      onPointerLeave={() => (lab.highlighted.value = undefined)}
    >
      <Badge tone={changeMarks[kind].tone}>{changeMarks[kind].label}</Badge>
      <span class="mono">
        <span class="muted">
          <Path path={path.slice(0, -name.length)} />
        </span>
        <wbr />
        {name}
        {directory && "/"}
        {from && <span class="caption changes-from"> from {from}</span>}
      </span>
    </button>
  );
}
