import { rulesName } from "../../lib/text";
import { SendButton } from "../../ui/SendButton";
import type { Example } from "../../wire/types";

/** `Games` names each rule system and the game that it follows, with an example of each kind to play alone. */
export function Games({ examples, play }: { examples: Example[]; play(example: string): Promise<unknown> }) {
  const games = [...new Set(examples.map(({ rules }) => rules))].sort();
  return (
    <ul class="games">
      {games.map((game) => {
        const own = examples.filter(({ rules }) => rules === game);
        const firsts = [false, true].flatMap((kind) => own.find(({ no_map }) => !!no_map === kind) ?? []);
        return (
          <li key={game}>
            <b class="display">{rulesName(game)}</b>
            {own[0]?.follows && <p class="faint">Follows {own[0].follows}</p>}
            <p class="chips">
              {firsts.map(({ id, no_map }) => (
                <SendButton
                  key={id}
                  aria-label={`Try ${no_map ? "with no map" : "alone"}: ${rulesName(game)}`}
                  send={() => play(id)}
                >
                  Try {no_map ? "with no map" : "alone"}
                </SendButton>
              ))}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
