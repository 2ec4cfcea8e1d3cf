import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Choice, Overview } from "../engine/types";
import { importFiles, type NamedFile } from "../files/collect";
import { count, messageOf } from "../format";
import { PROFILE_AS_GIVEN, scoringOf } from "../state/link";
import { PageContext, type Page } from "../state/page";
import * as shapes from "../state/shapes";
import { ALL } from "../state/ticks";
import { useConfigurations } from "../state/useConfigurations";
import { reportKey, useStored } from "../state/useStored";
import { useView } from "../state/useView";
import { DropZone } from "./DropZone";
import { Frame } from "./Frame";
import { Toast, type Notice } from "./Toast";

const BAD_LINK: Notice = {
  title: "Part of this link could not be read",
  text: "It may be cut short, or come from a later release. The defaults stand in.",
};

/** Holds the page's state. */
export function App({ opened }: { opened: Overview }): VNode {
  const [overview, setOverview] = useState(opened);
  const [notice, setNotice] = useState<Notice | null>(null);
  const navigation = useView(() => setNotice(BAD_LINK));
  const [applied, setApplied] = useStored(reportKey("choice"), shapes.choice);
  const configurations = useConfigurations(opened.metrics);
  const { view, go } = navigation;
  const scoring = scoringOf(view);

  async function add(files: NamedFile[]): Promise<void> {
    if (files.length === 0) return;
    const added = await importFiles(files, scoring);
    setOverview(added.overview);
    if (added.profile !== null) go({ ...PROFILE_AS_GIVEN, profile: added.profile });
    if (added.set !== null) go({ set: added.set });
    if (added.metrics.length > 0) {
      configurations.add(...added.metrics);
      if (view.view !== "metrics") go({ view: "editor" });
    }
    const passed = `${count(added.passed_over, "other file")} held no results.`;
    setNotice({ title: `Added ${added.parts.join(", ")}`, text: added.passed_over ? passed : "" });
  }
  const refuse = (error: unknown) =>
    setNotice({ title: "Nothing was added", text: messageOf(error), isError: true });

  useEffect(() => {
    const report = ({ reason }: PromiseRejectionEvent) =>
      setNotice({ title: "That did not work", text: messageOf(reason), isError: true });
    addEventListener("unhandledrejection", report);
    return () => removeEventListener("unhandledrejection", report);
  }, []);

  const everything: Choice = {
    runs: ALL,
    datasets: ALL,
    models: ALL,
    configuration: opened.metrics[0] ?? null,
  };
  const page: Page = {
    ...navigation,
    overview,
    scoring,
    configurations,
    choice: view.choice ?? applied ?? everything,
    apply(choice) {
      setApplied(choice);
      go({ view: "metrics", choice });
    },
    addFiles: (files) => void files.then(add).catch(refuse),
  };
  return (
    <PageContext.Provider value={page}>
      <Frame />
      <DropZone />
      <Toast notice={notice} onClose={() => setNotice(null)} />
    </PageContext.Provider>
  );
}
