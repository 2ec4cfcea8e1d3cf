import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Configuration, Definition } from "../../engine/types";
import { useAnswer } from "../../engine/useAnswer";
import { save } from "../../files/save";
import { usePage } from "../../state/page";
import { ALL } from "../../state/ticks";
import { unusedName } from "../../state/useConfigurations";
import { Button, FileButton } from "../../ui/Button";
import { Card, Heading } from "../../ui/Card";
import { named, Select } from "../../ui/controls";
import { Empty, Failure } from "../../ui/Message";
import { DefinitionCard } from "./DefinitionCard";
import { replaced } from "./definitions";

const FRESH_NAME = "My metrics";

export function EditorView(): VNode {
  const { configurations, choice, apply } = usePage();
  const { all } = configurations;
  const [chosen, choose] = useState<string | undefined>(undefined);
  // What was just made or imported comes last, and is the one to show.
  useLayoutEffect(() => choose(undefined), [all.length]);
  const current: Configuration = all.find(({ name }) => name === chosen) ??
    all.at(-1) ?? { name: FRESH_NAME, metrics: [] };
  const { metrics } = current;
  const unfinished = metrics.find((one) => one.metrics.length === 0 || one.name.trim() === "");
  const isReady = metrics.length > 0 && !unfinished;
  const { data: yaml, error } = useAnswer("metrics_yaml", isReady ? current : undefined);

  const edit = (next: Definition[]) => configurations.edit(current, next);
  const addCard = () =>
    edit([...metrics, { name: unusedName("New metric", metrics), method: "average", metrics: [] }]);
  const startAnother = () => configurations.add({ name: FRESH_NAME, metrics: [] });
  function discard(): void {
    if (metrics.length > 0 && !confirm(`Discard “${current.name}” in this browser?`)) return;
    configurations.discard(current);
  }
  const addButton = (
    <Button look={metrics.length > 0 ? undefined : "primary"} icon="plus" onClick={addCard}>
      Add an aggregated metric
    </Button>
  );
  return (
    <>
      <Heading
        title="Metric editor"
        hint="Combine raw metrics into one figure for a capability. This browser keeps your edits."
        actions={
          <>
            <FileButton icon="upload" accept=".yaml,.yml">
              Import YAML
            </FileButton>
            <Button icon="save" disabled={!yaml} onClick={() => save("metrics.yaml", yaml ?? "")}>
              Export YAML
            </Button>
            <Button
              look="primary"
              disabled={!yaml}
              onClick={() => apply({ ...choice, datasets: ALL, configuration: current })}
            >
              Compare on these
            </Button>
          </>
        }
      />
      {all.length > 0 && (
        <div class="toolbar">
          <Select
            label="Configuration"
            value={current.name}
            options={named(all.map(({ name }) => name))}
            onChange={choose}
          />
          <Button onClick={startAnother}>Start another</Button>
          {configurations.isOwn(current) && <Button onClick={discard}>Discard</Button>}
          {metrics.length > 0 && addButton}
        </div>
      )}
      {metrics.length === 0 && (
        <Empty title="No aggregated metrics yet">
          <p>Average GSM8K and MATH into “mathematics”, say, and rank the models on that.</p>
          {addButton}
        </Empty>
      )}
      <div class="cards">
        {metrics.map((definition, index) => (
          <DefinitionCard
            definition={definition}
            onChange={(next) => edit(replaced(metrics, index, next))}
            onRemove={() => edit(replaced(metrics, index))}
          />
        ))}
      </div>
      {unfinished && <p class="hint">Each card needs a name and at least one metric.</p>}
      {error !== undefined && <Failure title="These cannot be used yet" error={error} />}
      {yaml && (
        <Card title="As YAML" hint="The command takes this file as --metrics.">
          <pre tabIndex={0}>{yaml}</pre>
        </Card>
      )}
    </>
  );
}
