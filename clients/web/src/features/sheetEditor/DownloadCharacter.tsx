import { characterFile } from "../../api/characters";
import { useTable } from "../../state/context";
import { DownloadButton } from "../../ui/DownloadButton";

/** `DownloadCharacter` saves a character as one file. */
export function DownloadCharacter({ who }: { who: string }) {
  const table = useTable();
  const name = table.nameOf(who);
  return (
    <DownloadButton label="Download character" name={`${name}.toml`} content={() => characterFile(table, who)}>
      One file with the sheet, gear, abilities and portrait that are in play, to bring to any other table.
    </DownloadButton>
  );
}
