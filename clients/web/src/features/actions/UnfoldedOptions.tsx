import { useLayoutEffect } from "preact/hooks";
import { useControls } from "../../state/context";
import type { Menu, Option } from "../../wire/types";
import { OptionGroups } from "./OptionButton";

/**
 * `UnfoldedOptions` lists options that a bar has no room for. It has the whole menu fetched, and shows none until that
 * has come, so that no button moves under a finger.
 */
export function UnfoldedOptions({ menu: { by, more }, options }: { menu: Menu; options: Option[] }) {
  const { browsing } = useControls();
  useLayoutEffect(() => {
    browsing.value = true;
    return () => {
      browsing.value = false;
    };
  }, [browsing]);
  if (more) return <LoadingOptions />;
  if (options.length === 0) return <p class="advice">There is nothing here just now.</p>;
  return <OptionGroups by={by} options={options} />;
}

export function LoadingOptions() {
  return <p class="advice">Loading…</p>;
}
