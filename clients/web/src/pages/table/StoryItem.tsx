import { useIsOwnSeat } from "../../features/contests/hooks";
import { WhyButton } from "../../features/contests/WhyButton";
import { RollCheckMark } from "../../features/receipts/RollCheckMark";
import { Portrait } from "../../map/Portrait";
import { asItStands, type Exchange, hasDetails, isWaiting, keyLine, toneOf } from "../../model/exchanges";
import { headline, type Names } from "../../model/headlines";
import { isUndone } from "../../model/undone";
import { useTable } from "../../state/context";
import { ShareButton } from "../../state/sharing";
import { ExchangeDetails } from "../../ui/ExchangeDetails";
import type { Line } from "../../wire/types";

/** Only the last few exchanges follow the stage, so that a long story is not drawn again at each step. */
const MOST_UNTOLD = 6;

interface Props {
  exchange: Exchange;
  names: Names;
  /** Its place, counted from the story's end. */
  fromEnd: number;
}

/** `StoryItem` is one exchange of the story: a line that opens into its dice and terms, and the reactions to it. */
export function StoryItem({ exchange, names, fromEnd }: Props) {
  const { view, verifier, stage } = useTable();
  const mayShare = useIsOwnSeat();
  const { head, lines, reactions } = exchange;
  const undone = (line: Line) => isUndone(line, view.undone);
  const standing = asItStands(exchange, undone);
  const stands = !undone(keyLine(exchange));
  const text = head.kind === "turn" ? head.text.replace(/\.$/, "") : headline(standing, names);
  const words = stands ? text : <del>{text}</del>;
  if (head.kind === "turn") {
    return (
      <p class={head.who ? "line turn" : "line turn new-round"}>
        {head.who && <Portrait view={view} id={head.who} />}
        <span>{words}</span>
      </p>
    );
  }

  const tone = stands && (isWaiting(standing, view) ? "waiting" : toneOf(standing));
  const untold = fromEnd <= MOST_UNTOLD && stage.isBehind(lines);
  const look = ["line", head.kind, head.deed === "move" && "move", untold && "untold", tone].filter(Boolean).join(" ");
  const suspect = lines.find(({ entry, roll }) => roll && (verifier.resultFor(entry) ?? "holds") !== "holds");
  const beside = (line: Line) => (
    <>
      <RollCheckMark line={line} />
      <WhyButton line={line} fromEnd={0} />
    </>
  );
  return (
    <div class="exchange">
      {hasDetails(exchange) ? (
        <details onToggle={keepInSight}>
          <summary class={look}>
            {words} {suspect && <RollCheckMark line={suspect} />}
          </summary>
          <ExchangeDetails exchange={exchange} isUndone={undone} beside={beside} />
          {mayShare && <ShareButton line={keyLine(exchange)} inWords />}
        </details>
      ) : (
        <p class={look}>{words}</p>
      )}
      <WhyButton line={{ ...keyLine(exchange), text }} fromEnd={fromEnd} />
      {reactions.length > 0 && (
        <div class="interrupting">
          {reactions.map((reaction) => (
            <StoryItem key={reaction.at} exchange={reaction} names={names} fromEnd={fromEnd} />
          ))}
        </div>
      )}
    </div>
  );
}

/** The story grows upward from its end, which would push a line off the top as it opens. */
function keepInSight({ currentTarget }: { currentTarget: HTMLDetailsElement }): void {
  if (currentTarget.open) currentTarget.firstElementChild?.scrollIntoView({ block: "nearest" });
}
