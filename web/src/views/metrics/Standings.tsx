import type { VNode } from "preact";
import type { Place } from "../../engine/types";
import { fixed, matches, NONE, whole } from "../../format";
import { usePage } from "../../state/page";
import { Breakable } from "../../ui/Breakable";
import { Card } from "../../ui/Card";
import { Pager, pageOf } from "../../ui/Pager";
import { CsvButton, Table, tabulate, type Column } from "../../ui/Table";
import type { Parts } from "./parts";

const RANK: Column<Place> = {
  title: "Rank",
  kind: "number",
  value: (row) => row.rank,
  cell: (row) => row.rank ?? NONE,
};
const COLUMNS: Column<Place>[] = [
  {
    title: "Model",
    kind: "name",
    value: (row) => row.model,
    cell: (row) => <Breakable text={row.model} />,
  },
  {
    title: "Mean place",
    kind: "number",
    value: (row) => row.mean_rank,
    cell: (row) => fixed(row.mean_rank),
  },
  {
    title: "Best in",
    hint: "The metrics on which no chosen model is better, of those on which it has a rival",
    kind: "number",
    value: (row) => row.wins,
    cell: (row) => `${whole(row.wins)} of ${whole(row.present)}`,
  },
  { title: "Metrics with a rival", value: (row) => row.present },
];

export function Standings({
  standings,
  models,
  isAggregated,
}: Parts & { standings: Place[] }): VNode {
  const { search = "" } = usePage().view;
  const columns = isAggregated ? [RANK, ...COLUMNS] : COLUMNS;
  const found = standings.filter(({ model }) => matches(model, search));
  const shown = pageOf(found, models);
  return (
    <Card
      title="Ranking"
      hint={
        isAggregated
          ? "By mean place over the aggregated metrics, since their scales differ. A model that lacks one has no place."
          : "A rough order, by mean place on the raw metrics where a model has rivals; the last of few counts as last of all. The leaderboard is fairer."
      }
      actions={<CsvButton name="ranking" table={() => tabulate(columns, found)} />}
    >
      <Table label="Ranking" columns={columns} rows={shown.items} empty="No model matches." />
      <Pager noun="models" shown={shown} paging={models} />
    </Card>
  );
}
