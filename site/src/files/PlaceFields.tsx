import type { Disk } from "../protocol";
import { Choice } from "../ui";

export const diskNames: Record<Disk, string> = { local: "the local disk", hdfs: "HDFS" };

interface PlaceProps {
  /** What the path names. */
  label: string;
  disk: Disk;
  path: string;
  onChange: (place: { disk: Disk; path: string }) => void;
}

/** The fields that say where a file goes. */
export function PlaceFields({ label, disk, path, onChange }: PlaceProps) {
  return (
    <div class="place-fields">
      <Choice<Disk>
        label="Disk"
        options={[
          { value: "local", label: "Local disk" },
          { value: "hdfs", label: "HDFS" },
        ]}
        value={disk}
        onChange={(chosen) => onChange({ disk: chosen, path })}
      />
      <input
        class="input mono"
        aria-label={label}
        value={path}
        spellcheck={false}
        autocomplete="off"
        onInput={(event) => onChange({ disk, path: event.currentTarget.value })}
      />
    </div>
  );
}
