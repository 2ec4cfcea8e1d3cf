import type { VNode } from "preact";
import { FileButton } from "../ui/Button";
import { Icon } from "../ui/Icon";

export function Welcome(): VNode {
  return (
    <div class="welcome">
      <Icon name="upload" />
      <h1>Drop your benchmark results here</h1>
      <p>
        Files or whole folders from lm-evaluation-harness, lighteval, Inspect, Evalchemy, EuroEval
        or OpenCompass, or any table with the columns <code>model</code>, <code>dataset</code>,{" "}
        <code>metric</code> and <code>value</code>.
      </p>
      <div class="actions">
        <FileButton look="primary">Choose files</FileButton>
        <FileButton folder>Choose a folder</FileButton>
      </div>
      <p class="hint">
        Catalogues, weights and eval sets are welcome too, but not needed. Nothing leaves this
        browser.
      </p>
    </div>
  );
}
