import { render } from "preact";

/** Asks in a dialog, and gives the key of the answer that was chosen. Cancel and Escape give null. */
export function askInDialog<Answer extends string>(
  sentences: string[],
  answers: Record<Answer, string>,
): Promise<Answer | null> {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "question";
  dialog.setAttribute("aria-label", sentences[0] ?? "");
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  render(
    <>
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
      <div class="chips">
        {Object.entries<string>({ "": "Cancel", ...answers }).map(([answer, label]) => (
          <button type="button" key={answer} onClick={() => dialog.close(answer)}>
            {label}
          </button>
        ))}
      </div>
    </>,
    dialog,
  );
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve((dialog.returnValue as Answer) || null);
    }),
  );
}
