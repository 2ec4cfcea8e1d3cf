import type { VNode } from "preact";
import type { Leaderboard } from "../../engine/types";
import { useAnswer } from "../../engine/useAnswer";
import { byName } from "../../format";
import { usePage } from "../../state/page";
import { Heading } from "../../ui/Card";
import { named, Select } from "../../ui/controls";
import { Failure } from "../../ui/Message";
import { Tabs } from "../../ui/Tabs";
import { EvalTable } from "./EvalTable";
import { RowTable } from "./RowTable";

const TABS = [
  ["evals", "Evals and their rules"],
  ["rows", "Rows and their fate"],
] as const;

export function AuditView({ board }: { board: Leaderboard }): VNode {
  const { overview, view, scoring, go } = usePage();
  const { audit = "evals", model = board.ranking.models[0]?.model ?? "" } = view;
  const { data: evals, error } = useAnswer("evals", { scoring, model });
  return (
    <>
      <Heading
        title="Audit"
        hint="How one model’s place on the leaderboard came about, down to each row."
        actions={
          <Select
            label="Model"
            value={model}
            options={named(overview.models.toSorted(byName))}
            onChange={(model) => go({ model })}
          />
        }
      />
      {error !== undefined && <Failure title="This model cannot be audited" error={error} />}
      {evals && (
        <section class="card" aria-label="Audit">
          <Tabs label="Audit" value={audit} options={TABS} onChange={(audit) => go({ audit })}>
            {audit === "evals" ? (
              <EvalTable evals={evals} />
            ) : (
              <RowTable model={model} evals={evals} />
            )}
          </Tabs>
        </section>
      )}
    </>
  );
}
