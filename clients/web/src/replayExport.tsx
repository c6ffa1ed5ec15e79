/** The entry point of an exported replay, whose data is inside its page. */
import "./styles/replay.css";
import { render } from "preact";
import { ExportedHistory } from "./api/exportedHistory";
import { ReplayPage } from "./pages/replay/ReplayPage";
import { guardTaps } from "./ui/tapGuard";

/** The page's data. A long replay has it gzipped, as a string in base64. */
async function embedded() {
  const data = JSON.parse(document.getElementById("replay-data")?.textContent ?? "");
  if (typeof data !== "string") return data;
  if (!window.DecompressionStream) throw new Error("This browser cannot unpack gzip.");
  const packed = new Response(Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)));
  return new Response(packed.body?.pipeThrough(new window.DecompressionStream("gzip"))).json();
}

const root = document.body.appendChild(document.createElement("div"));
guardTaps();
embedded().then(
  (data) => render(<ReplayPage source={new ExportedHistory(data)} />, root),
  () =>
    render(<p>This replay cannot be opened. The file is damaged, or the browser is older than Safari 16.4.</p>, root),
);
