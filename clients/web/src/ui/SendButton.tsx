import type { ComponentProps } from "preact";
import { useRef, useState } from "preact/hooks";

type Props = Omit<ComponentProps<"button">, "onClick" | "type"> & {
  /** Makes the request, and reports its own failure. The button is pending until the promise settles. */
  send(): Promise<unknown> | unknown;
};

/** A button that makes a request. It shows at once that the request is on its way, and sends no second one meanwhile. */
export function SendButton({ send, children, ...attributes }: Props) {
  const [pending, setPending] = useState(false);
  // The state is read only at the next render, and a second press may come before that.
  const sending = useRef(false);

  async function press() {
    if (sending.current) return;
    sending.current = true;
    setPending(true);
    try {
      await send();
    } finally {
      sending.current = false;
      setPending(false);
    }
  }

  return (
    <button {...attributes} type="button" aria-busy={pending} aria-disabled={pending} onClick={press}>
      {children}
    </button>
  );
}
