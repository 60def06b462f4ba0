import { useSignalEffect } from "@preact/signals";
import { useState } from "preact/hooks";
import { Splitter } from "../app/Splitter";
import { Inspector } from "../inspector/Inspector";
import type { Disk } from "../protocol";
import type { ScriptStore } from "../store";
import { Tree } from "../tree/Tree";
import { Button, Icon, lazy, Tabs, useSettled } from "../ui";
import "./warehouse.css";

const WarehouseMap = lazy(async () => (await import("../map/WarehouseMap")).WarehouseMap);
const Metastore = lazy(async () => (await import("../metastore/Metastore")).Metastore);

const views = ["Warehouse", "Map", "Metastore", "Local disk"] as const;

export function WarehousePane({ script }: { script: ScriptStore }) {
  const { lab } = script;
  const [view, setView] = useState<(typeof views)[number]>("Warehouse");
  useSignalEffect(() => {
    const request = lab.revealed.value;
    if (!request) return;
    const tree = request.disk === "local" ? "Local disk" : "Warehouse";
    // The map and the metastore show a statement's change as well as the tree does; the local disk does not.
    setView((shown) => (!request.quiet || shown === "Local disk" ? tree : shown));
  });

  return (
    <section class="pane warehouse-pane" aria-label="Files and tables">
      <div class="bar">
        <Tabs
          label="Views of the warehouse"
          tabs={views.map((id) => ({ id, label: id }))}
          selected={view}
          onSelect={setView}
        />
      </div>
      <div class="fill warehouse-view" role="tabpanel" aria-label={view}>
        {view === "Warehouse" && <Files script={script} disk="hdfs" />}
        {view === "Map" && <WarehouseMap script={script} />}
        {view === "Metastore" && <Metastore script={script} />}
        {view === "Local disk" && <Files script={script} disk="local" />}
      </div>
      {lab.selection.value && <Splitter size="inspector" label="Height of the inspector" axis="y" sizes="next" />}
      <Inspector script={script} />
    </section>
  );
}

function Files({ script, disk }: { script: ScriptStore; disk: Disk }) {
  const { lab } = script;
  const [typed, setTyped] = useState("");
  const filter = useSettled(typed.trim(), 80);
  useSignalEffect(() => {
    if (lab.revealed.value && !lab.revealed.value.quiet) setTyped("");
  });

  function copyTree() {
    const answer = lab.call("treeText", { disk, expanded: lab.expanded[disk].peek(), filter });
    void lab.copy(
      answer.then(({ text }) => text),
      "The tree",
    );
  }

  return (
    <>
      <div class="tree-tools">
        <label>
          <Icon name="search" />
          <input
            type="search"
            aria-label="Filter paths"
            placeholder="Filter paths"
            spellcheck={false}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <Button small kind="quiet" icon="plus" label="New text file" onClick={() => lab.newFile(disk, "/data")} />
        <Button small kind="quiet" icon="copy" label="Copy the tree as text" onClick={copyTree} />
      </div>
      <Tree script={script} disk={disk} filter={typed && filter} legend />
    </>
  );
}
