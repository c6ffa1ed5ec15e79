import { duration } from "../../lib/text";
import { useTable } from "../../state/context";

/** `DelayNote` says how far behind the table a delayed seat is. */
export function DelayNote() {
  const { delay } = useTable().seat;
  return delay ? <p class="behind">{duration(delay)} behind</p> : null;
}
