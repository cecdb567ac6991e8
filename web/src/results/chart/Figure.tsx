import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors";
import { saveBlob } from "../../formats/save";
import { Notice } from "../../ui/Notice";
import { type ChartModule, chartModule } from "./load";
import type { Picture } from "./picture";

interface FigureProps {
  label: string;
  caption: string;
  draw(plot: ChartModule, width: number): Element;
  /** It is drawn again when one of these changes. */
  inputs: unknown[];
  /** Where its figures can be read instead. */
  alternative?: string;
  /** Without it, the chart cannot be saved. */
  picture?(): Picture;
}

/** A chart that fills its width. */
export function Figure(props: FigureProps): JSX.Element {
  const { label, caption, draw, inputs, picture, alternative = "The table has its figures." } = props;
  const frame = useRef<HTMLDivElement>(null);
  const plot = chartModule.value.value;
  const problem = chartModule.problem.value;
  const [unsaved, setUnsaved] = useState<string>();
  useEffect(() => void chartModule.tryLoad(), []);

  // A layout effect, so that the chart is drawn before the engine is told to go on.
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element || !plot) return;
    let width: number | undefined;
    const fill = (): void => {
      if (element.clientWidth === width) return;
      width = element.clientWidth;
      element.replaceChildren(draw(plot, width));
    };
    fill();
    // In the next frame, since drawing changes the height that is being observed.
    let redraw = 0;
    const observer = new ResizeObserver(() => {
      redraw = requestAnimationFrame(fill);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(redraw);
    };
  }, [plot, ...inputs]);

  const save = (kind: "svg" | "png"): void => {
    if (!plot || !picture) return;
    const { name, notes, ...lead } = picture();
    plot
      .pictureOf((width) => draw(plot, width), { ...lead, name, notes: [caption, ...notes] }, kind)
      .then(
        (blob) => saveBlob(blob, `${name}.${kind}`),
        (error) => setUnsaved(messageOf(error)),
      );
  };
  return (
    <figure class="chart">
      {!plot && problem && <Notice actions={{ "Fetch it again": chartModule.tryLoad }}>{problem}</Notice>}
      {unsaved && <Notice>The picture could not be made: {unsaved}</Notice>}
      <div ref={frame} role="img" aria-label={`Chart: ${label}. ${alternative}`} />
      <figcaption class="muted">
        {caption}{" "}
        {plot && picture && (
          <span class="save-as">
            Save as{" "}
            <button type="button" class="link" onClick={() => save("svg")}>
              SVG
            </button>{" "}
            or{" "}
            <button type="button" class="link" onClick={() => save("png")}>
              PNG
            </button>
            .
          </span>
        )}
      </figcaption>
    </figure>
  );
}
