import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ServerHistory } from "../../api/history";
import { download } from "../../lib/download";
import { type Png, pngOf } from "../../lib/svgToPng";
import { momentText, retold } from "../../model/retelling";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import type { SharedMoment } from "../../wire/types";
import { MomentPicture } from "./MomentPicture";

const PIXELS_A_UNIT = 2;
/** What is still on its way from the server. */
const LOADING = "image.loading, [data-icon]:not([d])";

/** `SharedMomentView` offers a moment's picture and text. Neither needs a secure context, which a LAN does not give. */
export function SharedMomentView({ moment, source }: { moment: SharedMoment; source: ServerHistory }) {
  const telling = useMemo(() => retold(moment), [moment]);
  const pieces = useMemo(() => source.viewedAs(moment.viewer).pieces(moment.entry), [moment]);
  const { easel, png, complete, problem } = usePng();
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  const text = momentText(telling);
  const name = `counterturn-${moment.entry}.png`;
  const files = png ? [new File([png.file], name, { type: png.file.type })] : [];

  function copy() {
    field.current?.select();
    setCopied(document.execCommand("copy"));
  }

  return (
    <div class="shared-moment" aria-busy={!complete}>
      <p class="faint">As spectators saw it. Press and hold the picture, or right-click it, to copy or send it.</p>
      <div class="chips">
        {png && navigator.canShare?.({ files }) && (
          // Closing the system's sheet rejects, and is no failure.
          <button type="button" class="primary" onClick={() => navigator.share?.({ files }).catch(() => {})}>
            <Icon name="share" />
            Send
          </button>
        )}
        <button type="button" class="primary" disabled={!png} onClick={() => png && download(png.file, name)}>
          <Icon name="download" />
          Save picture
        </button>
        <button type="button" onClick={copy}>
          <Icon name="copy" />
          {copied ? "Copied" : "Copy text"}
        </button>
      </div>
      <ErrorMessage text={problem} />
      {png && <img src={png.address} alt={telling.headline} />}
      <textarea ref={field} readOnly aria-label="The moment as text" rows={8} value={text} />
      <div ref={easel} class="offscreen on-table" aria-hidden="true">
        <MomentPicture moment={moment} telling={telling} pieces={pieces} />
      </div>
    </div>
  );
}

/** Makes a file of the SVG in `easel`, and again whenever an icon or a piece of the map arrives. */
function usePng() {
  const easel = useRef<HTMLDivElement>(null);
  const [made, setMade] = useState<{ png?: Png; complete?: boolean; problem?: string }>({});
  useEffect(() => {
    const svg = easel.current?.querySelector("svg");
    if (!svg) return;
    let latest = 0;
    const draw = async () => {
      const [turn, complete] = [++latest, !svg.querySelector(LOADING)];
      const outcome = await pngOf(svg, PIXELS_A_UNIT).then(
        (png) => ({ png, complete }),
        () => ({ complete: true, problem: "The picture could not be drawn. The text is below." }),
      );
      if (turn === latest) setMade(outcome);
    };
    const observer = new MutationObserver(draw);
    observer.observe(svg, { subtree: true, childList: true, attributes: true });
    void draw();
    return () => observer.disconnect();
  }, []);
  return { easel, ...made };
}
