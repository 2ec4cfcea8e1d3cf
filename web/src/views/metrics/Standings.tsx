import type { VNode } from "preact";
import type { Place } from "../../engine/types";
import { fixed, matches, NONE, whole } from "../../format";
import { usePage } from "../../state/page";
import { Card } from "../../ui/Card";
import { Pager, pageOf } from "../../ui/Pager";
import { CsvButton, Table, tabulate, type Column } from "../../ui/Table";
import type { Parts } from "./parts";

const MODEL: Column<Place> = {
  title: "Model",
  kind: "name",
  value: (row) => row.model,
  cell: (row) => row.model,
};
const WINS: Column<Place>[] = [
  {
    title: "Best in",
    hint: "The metrics on which no chosen model is better",
    kind: "number",
    value: (row) => row.wins,
    cell: (row) => `${whole(row.wins)} of ${whole(row.present)}`,
  },
  { title: "Metrics with a value", value: (row) => row.present },
];
const RANKED: Column<Place>[] = [
  { title: "Rank", kind: "number", value: (row) => row.rank, cell: (row) => row.rank ?? NONE },
  MODEL,
  {
    title: "Mean place",
    kind: "number",
    value: (row) => row.mean_rank,
    cell: (row) => (row.mean_rank === null ? "lacks a metric" : fixed(row.mean_rank)),
  },
  ...WINS,
];

export function Standings({
  standings,
  models,
  isAggregated,
}: Parts & { standings: Place[] }): VNode {
  const { search = "" } = usePage().view;
  const columns = isAggregated ? RANKED : [MODEL, ...WINS];
  const found = standings.filter(({ model }) => matches(model, search));
  const shown = pageOf(found, models);
  return (
    <Card
      title="Ranking"
      hint={
        isAggregated
          ? "By mean place over the aggregated metrics, since their scales differ."
          : "By the number of raw metrics on which a model is best."
      }
      actions={<CsvButton name="ranking" table={() => tabulate(columns, found)} />}
    >
      <Table label="Ranking" columns={columns} rows={shown.items} empty="No model matches." />
      <Pager noun="models" shown={shown} paging={models} />
    </Card>
  );
}
