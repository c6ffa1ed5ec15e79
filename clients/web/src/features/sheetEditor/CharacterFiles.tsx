import { useState } from "preact/hooks";
import { readCharacterFile, uploadPortrait } from "../../api/characters";
import type { JsonObject } from "../../lib/json";
import { without } from "../../lib/json";
import { pictureAddress } from "../../map/pictures";
import { useTable } from "../../state/context";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { FileButton } from "../../ui/FileButton";
import { RemoveButton } from "../../ui/RemoveButton";
import type { Catalog } from "../../wire/types";
import { loadedOver } from "./character";

interface Props {
  who: string;
  catalog: Catalog;
  /** The portrait that is in play. */
  was: unknown;
  picture: unknown;
  /** It is given the character as it is once a file has been read, since typing goes on meanwhile. */
  change(changed: (character: JsonObject) => JsonObject): void;
  loaded(): void;
}

/** `CharacterFiles` shows a character's portrait, and takes a new one or a whole character from a file. */
export function CharacterFiles({ who, catalog, was, picture, change, loaded }: Props) {
  const table = useTable();
  const [said, say] = useState<string | Error | null>(null);
  const reading = (task: (file: File) => Promise<string | null>) => (file: File) => {
    say(`Reading ${file.name}…`);
    return task(file).then(say, (error: Error) => say(new Error(`${file.name} cannot be used: ${error.message}`)));
  };

  async function takePortrait(file: File) {
    const stored = await uploadPortrait(table, who, file);
    change((character) => ({ ...character, picture: stored.picture }));
    return null;
  }

  async function takeCharacter(file: File) {
    const read = await readCharacterFile(table, who, file);
    change((character) => loadedOver(catalog, character, read));
    loaded();
    return `${file.name} is read. Look it over, and then ${table.isGm ? "save" : "send"} it.`;
  }

  return (
    <>
      <div class="chips character-files">
        {typeof picture === "string" && (
          <img src={pictureAddress(picture)} alt={picture === was ? "The portrait" : "The new portrait"} />
        )}
        <FileButton accept="image/png,image/jpeg,image/webp,image/gif" take={reading(takePortrait)}>
          {picture ? "Change portrait" : "Add a portrait"}
        </FileButton>
        {!!picture && <RemoveButton what="the portrait" remove={() => change((it) => without(it, "picture"))} />}
        {/* A phone may gray out a file whose ending it does not know. */}
        <FileButton accept="" take={reading(takeCharacter)}>
          Load a character file
        </FileButton>
      </div>
      {picture !== was && <p class="faint">{picture ? "The portrait is new." : "The portrait is taken away."}</p>}
      {said instanceof Error ? <ErrorMessage text={said.message} /> : said && <p role="status">{said}</p>}
    </>
  );
}
