import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readFile, TOO_LARGE } from "../../editing/file";
import { workspaceOf } from "../../editing/workspace";
import { messageOf } from "../../errors";
import type { Scenario } from "../../go-types.gen";
import { isBusy } from "../../run/bench";
import { COMPILER_SIZE } from "../../run/Launcher";
import { querySetter } from "../../site/address";
import { editHash, type Query, scenarioHash } from "../../site/route";
import { useDroppedFiles } from "../../ui/drop";
import { Heading } from "../../ui/Heading";
import { Notice } from "../../ui/Notice";
import { CodeBox } from "./CodeBox";
import { RunPanel } from "./RunPanel";
import { Toolbar } from "./Toolbar";

const TYPING_PAUSE_MS = 500;

export function EditPage({ scenario, query }: { scenario?: Scenario; query: Query }): JSX.Element {
  const workspace = workspaceOf(scenario);
  const { compiler, draft, original } = workspace;
  const files = workspace.files.value;
  const analysis = compiler.analysis.value;
  const busy = isBusy(workspace.bench.activity.value);
  const set = querySetter(query, (next) => editHash(scenario?.id, next));
  const [refusal, refuse] = useState<string>();
  const named = (name?: string) => files?.find((file) => file.name === name);
  const file = named(query.file) ?? named("variants.go") ?? files?.[0];

  useEffect(() => {
    void original.tryLoad();
    return () => workspace.close();
  }, [workspace]);
  // Never during a run, whose timings it would disturb.
  useEffect(() => {
    if (!files || busy) return;
    const isWanted = (): boolean =>
      workspace.files.value === files && !isBusy(workspace.bench.activity.value);
    const timer = setTimeout(() => compiler.check(files, isWanted), analysis ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [workspace, files, busy]);

  const open = (chosen: File): void =>
    void readFile(chosen).then(
      (opened) => {
        refuse(undefined);
        draft.replace(
          scenario && file
            ? [...draft.files.value.filter(({ name }) => name !== file.name), { ...opened, name: file.name }]
            : [opened],
        );
      },
      (error) => refuse(messageOf(error)),
    );
  useDroppedFiles(([dropped]) => dropped && open(dropped));

  const trouble = original.problem.value ?? compiler.trouble.value;
  return (
    <>
      <Heading title="Editor">{scenario ? `Edit: ${scenario.title}` : "Benchmark your own Go"}</Heading>
      <p class="intro">
        {scenario ? (
          <>
            This is the real source of <a href={scenarioHash(scenario.id)}>the scenario</a>. Change a variant,
            or add one to the list in <code>variants.go</code>.
          </>
        ) : (
          <>
            Paste or drop an ordinary <code>_test.go</code> file.
          </>
        )}{" "}
        Go's own compiler runs in this page, after one download of {COMPILER_SIZE}, and the code never leaves
        your machine.
      </p>
      <div class="workbench">
        {compiler.isBeingBuilt.value && (
          <p class="notice">
            The compiler is still being built on the server. You can keep writing; this page will notice when
            it is ready.
          </p>
        )}
        {trouble && (
          <Notice actions={original.problem.value ? { "Fetch it again": original.tryLoad } : {}}>
            {trouble}
          </Notice>
        )}
        {refusal && <Notice actions={{ Dismiss: () => refuse(undefined) }}>{refusal}</Notice>}
        {draft.isUnsaved.value && (
          <Notice>
            The browser's storage is full or blocked, so this draft or an earlier one will not survive a
            reload. Copy what you need.
          </Notice>
        )}
        {files && file && (
          <RunPanel workspace={workspace} query={query} set={set}>
            <Toolbar
              workspace={workspace}
              files={files}
              shown={file.name}
              onShow={(name) => set("file", name)}
              onFile={open}
            />
            <CodeBox
              file={file}
              analysis={analysis}
              isCurrent={analysis?.files === files}
              onChange={(text, isOverwrite) => workspace.write(file.name, text, isOverwrite)}
              onTooLarge={() => refuse(TOO_LARGE)}
              onOpen={(name) => set("file", name)}
            />
          </RunPanel>
        )}
      </div>
    </>
  );
}
