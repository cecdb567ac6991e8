import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Before, View } from "../../editing/compiler";
import { areSameFiles, isGo, mayBeArchive, TOO_LARGE } from "../../editing/file";
import { versions } from "../../editing/versions";
import { workspaceOf } from "../../editing/workspace";
import { messageOf } from "../../errors";
import { MOST_FILES, type Scenario } from "../../go-types.gen";
import { costChips } from "../../results/profile/chips";
import { isBusy } from "../../run/activity";
import { COMPILER_SIZE } from "../../run/Launcher";
import type { WithPlaces } from "../../run/places";
import { querySetter } from "../../site/address";
import { editHash, type Query, scenarioHash } from "../../site/route";
import { type Chosen, filesIn, useDrop } from "../../ui/drop";
import { Heading } from "../../ui/Heading";
import { Notice } from "../../ui/Notice";
import { AssemblyPane, BEFORE } from "./AssemblyPane";
import { CodeBox, type Cursor } from "./CodeBox";
import { FileTabs } from "./FileTabs";
import { GoMenu } from "./GoMenu";
import { OtherTab } from "./OtherTab";
import { openFiles, takeApart } from "./opening";
import { RunPanel } from "./RunPanel";
import { TARGETS, Toolbar } from "./Toolbar";

const TYPING_PAUSE_MS = 300;

export function EditPage({
  scenario,
  query,
  Places,
}: { scenario?: Scenario; query: Query } & WithPlaces): JSX.Element {
  const workspace = workspaceOf(scenario);
  const { compiler, draft, original, bench } = workspace;
  const offered = scenario ? [] : compiler.manifests.value.map(({ go }) => go);
  const [, askedGo] = /^go(1\..+)/.exec(query.before ?? "") ?? [];
  const otherGo = scenario || askedGo === (query.go ?? offered[0]) ? undefined : askedGo;
  // A pair names both its versions, since another site may have another of its own.
  const go = scenario ? undefined : (query.go ?? (otherGo && offered[0]));
  useLayoutEffect(() => {
    workspace.folder.value = query.package;
    workspace.go.value = go;
  }, [workspace, query.package, go]);
  useLayoutEffect(() => void (askedGo && !otherGo && set("before", undefined, true)), [askedGo, otherGo]);
  const code = workspace.code.value;
  const files = code?.files;
  const analysis = compiler.analysis.value;
  const busy = isBusy(bench.activity.value);
  const set = querySetter(query, (next) => editHash(scenario?.id, next));
  const [refusal, refuse] = useState<string>();
  const [cursor, setCursor] = useState<Cursor>({ file: "", line: 1 });
  const [beside, setBeside] = useState("");
  const named = (name?: string) => files?.find((file) => file.name === name);
  const file = named(query.file) ?? (scenario && named("variants.go")) ?? files?.[0];
  const show = (name: string): void =>
    set("file", name === files?.[0]?.name && !scenario ? undefined : name, true);

  const oldFiles =
    scenario || !files ? undefined : versions.chosen(files, query.before, query.package)?.files;
  const before = useMemo(
    (): Before | undefined => (otherGo ? { go: otherGo } : oldFiles && { files: oldFiles }),
    [otherGo, oldFiles],
  );
  const target = TARGETS.find((name) => name === query.target) ?? "amd64";
  const hasAssembly = query.assembly === "on";
  const shownBefore = hasAssembly && beside === BEFORE ? before : undefined;
  const view = useMemo(
    (): View => ({ target, hasAssembly, before: shownBefore }),
    [target, hasAssembly, shownBefore],
  );

  useEffect(() => {
    void original.tryLoad();
    return () => workspace.close();
  }, [workspace]);
  const opened = useRef<object | undefined>(undefined);
  useLayoutEffect(() => {
    if (opened.current !== draft && draft.claim && !query.claim) set("claim", draft.claim, true);
    else draft.keepClaim(query.claim);
    opened.current = draft;
  }, [draft, draft.replacements, query.claim]);
  const typedIn = useRef<string | undefined>(undefined);
  const wasPaste = useRef(false);
  // Never during a run, whose timings it would disturb.
  useEffect(() => {
    if (!code || busy) return;
    const isWanted = (): boolean => workspace.code.value === code && !isBusy(bench.activity.value);
    const isEdit = analysis && analysis.source !== code && !wasPaste.current;
    const check = (): void => compiler.check(code, view, typedIn.current, isWanted);
    const timer = setTimeout(check, isEdit ? TYPING_PAUSE_MS : 0);
    let isCurrent = true;
    // With the compiler, a second check finds more.
    if (typedIn.current) void workspace.getReady(() => isCurrent && isWanted(), check);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [workspace, code, view, busy]);
  // To ask for assembly is to ask for the compiler, but an address alone starts no large download.
  const lastView = useRef(view);
  useEffect(() => {
    if (lastView.current !== view && view.hasAssembly) workspace.compile(view);
    lastView.current = view;
  }, [view]);

  const open = (chosen: Promise<Chosen[]>): void =>
    void chosen
      .then((all) => openFiles(workspace, all, file?.name))
      .then(refuse, (error) => refuse(messageOf(error)));
  useDrop((dropped) => open(filesIn(dropped, 2 * MOST_FILES)));
  const write = (name: string, text: string, isOverwrite: boolean, isPaste: boolean): void => {
    typedIn.current = name;
    wasPaste.current = isPaste;
    workspace.write([{ name, text }], isOverwrite);
    if (isPaste && mayBeArchive(text) && isGo(name, files ?? []))
      takeApart(workspace, name, isOverwrite).catch((error) => refuse(messageOf(error)));
  };

  const measured = bench.result.value?.document;
  const isMeasured = areSameFiles(measured?.source?.files ?? [], workspace.source().files ?? []);
  const costs = useMemo(() => (measured && isMeasured ? costChips(measured) : []), [measured, isMeasured]);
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
            Paste an ordinary <code>_test.go</code> file, or drop a folder. It may import modules.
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
        <OtherTab draft={draft} />
        {draft.isUnsaved.value && (
          <Notice>
            The browser's storage is full or blocked, so this draft or an earlier one will not survive a
            reload. Copy what you need.
          </Notice>
        )}
        {code && files && file && (
          <RunPanel workspace={workspace} before={before} query={query} set={set} Places={Places}>
            <Toolbar
              workspace={workspace}
              files={files}
              shown={file.name}
              view={view}
              set={set}
              onOpen={(chosen) => open(Promise.resolve(chosen))}
            >
              <GoMenu offered={offered} chosen={go} other={otherGo} set={set} />
            </Toolbar>
            <div class="code-and-assembly" data-assembly={hasAssembly && (beside ? "two" : "one")}>
              <CodeBox
                file={file}
                isGo={isGo(file.name, files)}
                analysis={analysis}
                isCurrent={analysis?.source === code}
                costs={costs}
                cursor={cursor}
                onCursor={setCursor}
                onChange={(...change) => write(file.name, ...change)}
                onTooLarge={() => refuse(TOO_LARGE)}
                onOpen={show}
                onAsk={(question) =>
                  isBusy(bench.activity.value)
                    ? Promise.resolve({})
                    : compiler.assist({ ...question, source: workspace.code.value ?? code, file: file.name })
                }
              >
                {!scenario && <FileTabs draft={draft} files={files} shown={file.name} onShow={show} />}
              </CodeBox>
              {hasAssembly && (
                <AssemblyPane
                  key={draft.replacements}
                  {...{ analysis, view, before, beside, cursor }}
                  isCurrent={analysis?.source === code}
                  onBeside={setBeside}
                  onCursor={(wanted) => named(wanted.file) && setCursor(wanted)}
                />
              )}
            </div>
          </RunPanel>
        )}
      </div>
    </>
  );
}
