import { readLesson } from "../../api/tables";
import { useRequest } from "../../lib/useRequest";
import { ThumbnailView } from "../../map/ThumbnailView";
import { beginLesson } from "../../state/lesson";
import { SendButton } from "../../ui/SendButton";

/** `FirstFight` invites a newcomer into a short fight against the bot, as a player. */
export function FirstFight({ hostKey, fail }: { hostKey: string; fail(error: Error): void }) {
  const { response: lesson } = useRequest("", () => readLesson(hostKey));
  return (
    <section class="first-fight" aria-label="For newcomers">
      <ThumbnailView thumbnail={lesson?.thumbnail} />
      <div>
        <p class="display">A bandit swings. The blow waits for you.</p>
        <SendButton class="primary" send={() => beginLesson(hostKey).catch(fail)}>
          Play your first fight
        </SendButton>
        <small>A few minutes against the bot, with hints.</small>
      </div>
    </section>
  );
}
