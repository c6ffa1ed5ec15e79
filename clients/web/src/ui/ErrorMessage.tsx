/** `ErrorMessage` shows an error as an alert, and nothing if there is none. */
export function ErrorMessage({ text }: { text?: string | null }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
