import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Figure } from "../../charts/Figure";
import { Legend, useShown } from "../../charts/Legend";
import { Radar, RELATIVE_RINGS, relativeReach } from "../../charts/Radar";
import { along, extent, roundAxis } from "../../charts/scale";
import type { RankedCategory, RankedModel } from "../../engine/types";
import { fixed } from "../../format";
import { Switch } from "../../ui/controls";
import { categoryScore } from "./RankTable";

export const RADAR_MODELS = 5;

interface Props {
  models: RankedModel[];
  categories: RankedCategory[];
}

export function CategoryRadar({ models, categories }: Props): VNode {
  const [isRelative, setRelative] = useState(false);
  const leaders = models.slice(0, RADAR_MODELS);
  const axes = categories.map(({ name }) => name);
  const scoresIn = (axis: string) => leaders.flatMap((model) => categoryScore(model, axis) ?? []);
  const scale = roundAxis([0, ...axes.flatMap(scoresIn)], 6);
  const reach = (axis: string, score: number) =>
    isRelative ? relativeReach(along(extent(scoresIn(axis)), score)) : along(scale.domain, score);
  const series = leaders.map((model, index) => ({
    name: model.model,
    index,
    points: axes.map((axis) => {
      const score = categoryScore(model, axis);
      return { reach: score === null ? null : reach(axis, score), text: fixed(score) };
    }),
  }));
  const shown = useShown(series);
  const ring = (tick: number): [number, string] => [
    along(scale.domain, tick),
    fixed(tick, scale.digits),
  ];
  const rings = isRelative ? RELATIVE_RINGS : scale.ticks.slice(1).map(ring);
  return (
    <Figure
      title="Strengths"
      name="strengths"
      hint="The leaders, by category."
      actions={<Switch label="Relative" value={isRelative} onChange={setRelative} />}
      legend={<Legend series={series} />}
      caption={isRelative ? "Each axis runs from the worst of these models to the best." : ""}
    >
      {(canvas) => <Radar canvas={canvas} axes={axes} series={shown} rings={rings} />}
    </Figure>
  );
}
