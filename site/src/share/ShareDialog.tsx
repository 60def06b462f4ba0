import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/errors";
import type { Output } from "../protocol";
import type { Work } from "../saving";
import { Section } from "../saving/SavedWorkDialog";
import { Button, Callout, copyText, Dialog, formatCount, Loading, Tabs } from "../ui";
import { sharePrefix } from "./address";
import { elementCode, frameCode, type Shared } from "./embed-code";
import "./share.css";

const forms = {
  link: {
    label: "Link",
    copy: "Copy link",
    about: "The link itself holds your script, the Hive version and your small files. Nothing is uploaded.",
    text: (site: URL, { link }: Shared) => new URL(sharePrefix + link, site).href,
  },
  element: {
    label: "Embed",
    copy: "Copy embed code",
    about: "Paste this into a web page to make the script editable and runnable there.",
    text: elementCode,
  },
  frame: {
    label: "Iframe",
    copy: "Copy iframe code",
    about: "For sites that do not allow scripts.",
    text: frameCode,
  },
};
type Form = keyof typeof forms;

export function ShareDialog({ work, onClose }: { work: Work; onClose: () => void }) {
  const [form, setForm] = useState<Form>("link");
  const [tables, setTables] = useState(false);
  const [made, setMade] = useState<Output<"link">>();
  const [copied, setCopied] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const report = (error: unknown) => setProblem(messageOf(error));
  useEffect(() => {
    work.lab.then((lab) => lab.call("link", { script: work.script, tables })).then(setMade, report);
  }, [work, tables]);

  // The single file has no embed.js beside it.
  const hosted = location.protocol !== "file:";
  const offered = (Object.keys(forms) as Form[]).filter((id) => hosted || id === "link");
  const text = made?.link && forms[form].text(new URL(location.href), { script: work.script, link: made.link });
  return (
    <Dialog title="Share" onClose={onClose}>
      <div class="share-tabs">
        <Tabs
          label="Ways to share"
          tabs={offered.map((id) => ({ id, label: forms[id].label }))}
          selected={form}
          onSelect={setForm}
        />
      </div>
      <div class="stack" role="tabpanel" aria-label={forms[form].label}>
        <p class="muted">
          {forms[form].about}
          {!hosted && " On another computer, add the part from # onwards to the address of its own hivelab."}
        </p>
        {!made && !problem && <Loading />}
        {text && (
          <textarea
            class="input mono share-text"
            readOnly
            aria-label={forms[form].label}
            value={text}
            onFocus={(event) => event.currentTarget.select()}
          />
        )}
        {made && !text && (
          <Callout tone="warning">
            <p>This is too big for a link. Download a workspace file and send that instead.</p>
          </Callout>
        )}
        {problem && (
          <Callout tone="bad">
            <p>{problem}</p>
          </Callout>
        )}
        <div class="row share-actions">
          <label class="row">
            <input type="checkbox" checked={tables} onChange={(event) => setTables(event.currentTarget.checked)} />
            Include the tables as they are now
          </label>
          {text && made.files ? <span class="muted">{formatCount(made.files, "file")}</span> : null}
          <Button
            kind="primary"
            icon={text && copied === text ? "check" : "copy"}
            disabled={!text}
            onClick={() => text && copyText(text).then(() => setCopied(text), report)}
          >
            <span aria-live="polite">{text && copied === text ? "Copied" : forms[form].copy}</span>
          </Button>
        </div>
      </div>
      <Section title="Workspace file" detail="Everything, at any size. It opens under Saved work.">
        <Button icon="download" aria-label="Download workspace" onClick={() => work.download().catch(report)}>
          Download
        </Button>
      </Section>
    </Dialog>
  );
}
