import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/errors";
import { pickFiles } from "../files/picking";
import { Badge, Button, Callout, Dialog, formatBytes, formatCount, Sentence } from "../ui";
import { describeStorageFault } from "./alerts";
import { clearThisComputer } from "./clearing";
import { deleteSlot, listSlots, type Slot } from "./database";
import { addressOf, downloadProgress, openProgressFile, openWorkspaceFile } from "./files";
import { solved } from "./progress";
import { setOwnSlot } from "./tabs";
import type { Work } from "./work";

interface Outcome {
  tone: "good" | "bad";
  message: string;
}

export function SavedWorkDialog({ work, onClose }: { work: Work; onClose: () => void }) {
  const [slots, setSlots] = useState<Slot[]>();
  const [outcome, setOutcome] = useState<Outcome>();
  const refresh = () =>
    listSlots().then(setSlots, (fault) =>
      setOutcome({ tone: "bad", message: `${describeStorageFault(fault)}. Download your work to keep it.` }),
    );
  useEffect(() => void work.flush().then(refresh), [work]);

  async function attempt(action: () => Promise<unknown>): Promise<void> {
    setOutcome(undefined);
    try {
      await action();
    } catch (error) {
      setOutcome({ tone: "bad", message: messageOf(error) });
    }
  }
  async function openWorkspace(file: File): Promise<void> {
    location.hash = await openWorkspaceFile(file);
    onClose();
  }
  async function openProgress(file: File): Promise<void> {
    const tasks = await openProgressFile(file);
    setOutcome({ tone: "good", message: `Progress loaded: ${formatCount(tasks, "solved task")}.` });
    await refresh();
  }
  function show({ name }: Slot): void {
    setOwnSlot(name, undefined);
    // This tab's copy has the address of the work that it was copied from.
    if (location.hash === addressOf(name)) location.reload();
    location.hash = addressOf(name);
    onClose();
  }

  return (
    <Dialog title="Saved work" onClose={onClose}>
      <p class="muted">
        Your scripts, warehouses and progress are kept in this browser as you work. Nothing is uploaded.
      </p>
      {outcome && (
        <div role="alert">
          <Callout tone={outcome.tone}>
            <p>
              <Sentence text={outcome.message} />
            </p>
          </Callout>
        </div>
      )}
      {slots && slots.length > 0 && (
        <ul class="saving-list" aria-label="Saved in this browser">
          {slots.map((slot) => (
            <li key={slot.name}>
              <div>
                <strong>{slot.title}</strong>
                <span class="muted">
                  {new Date(slot.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })} ·{" "}
                  {formatBytes(slot.bytes)}
                </span>
              </div>
              {slot.name === work.slot ? (
                <Badge tone="good">open now</Badge>
              ) : (
                <>
                  <Button small aria-label={`Open ${slot.title}`} onClick={() => show(slot)}>
                    Open
                  </Button>
                  <Confirmed
                    label={`Delete ${slot.title}`}
                    confirmation="Delete for good"
                    onConfirm={() => attempt(() => deleteSlot(slot.name).then(refresh))}
                  />
                </>
              )}
            </li>
          ))}
        </ul>
      )}
      <Section title="Workspace file" detail="This script with all its tables and files.">
        <Button icon="download" aria-label="Download workspace" onClick={() => attempt(() => work.download())}>
          Download
        </Button>
        <FilePicker
          label="Open a workspace file"
          accept=".hivelab"
          onPick={(file) => attempt(() => openWorkspace(file))}
        />
      </Section>
      <Section
        title="Course progress"
        detail={`${formatCount(Object.values(solved.value).flat().length, "solved task")} and your drafts, for another computer.`}
      >
        <Button icon="download" aria-label="Download progress" onClick={() => attempt(downloadProgress)}>
          Download
        </Button>
        <FilePicker label="Open a progress file" accept=".json" onPick={(file) => attempt(() => openProgress(file))} />
      </Section>
      <Section title="Shared computer" detail="Removes all of the above from this browser. It cannot be undone.">
        <Button kind="danger" icon="trash" onClick={() => attempt(clearThisComputer)}>
          Clear this computer
        </Button>
      </Section>
    </Dialog>
  );
}

export function Section({ title, detail, children }: { title: string; detail: string; children: ComponentChildren }) {
  return (
    <section class="saving-section">
      <div>
        <h3>{title}</h3>
        <p class="muted">{detail}</p>
      </div>
      <div class="row">{children}</div>
    </section>
  );
}

function FilePicker({ label, accept, onPick }: { label: string; accept: string; onPick: (file: File) => void }) {
  const pick = () => pickFiles(([file]) => file && onPick(file), { accept, multiple: false });
  return (
    <Button icon="upload" aria-label={label} onClick={pick}>
      Open
    </Button>
  );
}

function Confirmed({ label, confirmation, onConfirm }: { label: string; confirmation: string; onConfirm: () => void }) {
  const [armed, setArmed] = useState(false);
  return armed ? (
    <Button small kind="danger" onClick={onConfirm} onBlur={() => setArmed(false)}>
      {confirmation}
    </Button>
  ) : (
    <Button small kind="quiet" icon="trash" label={label} onClick={() => setArmed(true)} />
  );
}
