import type { VNode } from "preact";
import type { Duel, Side } from "../../engine/types";
import { count, fixed, signed, whole } from "../../format";
import { Breakable } from "../../ui/Breakable";
import { unmet } from "../coverage";
import { VerdictBadge } from "../pair";

function Score({ letter, side }: { letter: "A" | "B"; side: Side }): VNode {
  const { margin } = side.uncertainty;
  return (
    <div class={`side side-${letter}`}>
      <p class="who">
        <span class="letter">{letter}</span>
        <Breakable text={side.model} />
      </p>
      <p>
        <span class="big">{fixed(side.score)}</span>
        {margin !== null && <span class="hint"> ± {fixed(margin)}</span>}
      </p>
    </div>
  );
}

export function VerdictCard({ duel }: { duel: Duel }): VNode {
  const { shared, droppedA, droppedB, required, sharedRequired } = duel.coverage;
  return (
    <section class="card verdict" aria-label="Verdict">
      <Score letter="A" side={duel.a} />
      <div class="gap">
        <VerdictBadge verdict={duel.uncertainty.verdict} />
        <span class="big">{signed(duel.delta)}</span>
      </div>
      <Score letter="B" side={duel.b} />
      <footer>
        <p>{duel.uncertainty.summary}</p>
        <p class="hint">
          On {count(shared, "shared result")}
          {droppedA + droppedB > 0 &&
            `, leaving out ${whole(droppedA)} of A’s and ${whole(droppedB)} of B’s`}
          {duel.inconsistent && ", some run under other settings"}.{" "}
          {unmet(required, sharedRequired)}
          {duel.uncertainty.verdict !== "unknown" &&
            " The interval covers the sampling of test items, not training noise."}
        </p>
      </footer>
    </section>
  );
}
