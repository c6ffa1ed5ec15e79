/** The entry point of the preparation page. */
import "./styles/prepare.css";
import { render } from "preact";
import { PreparePage } from "./pages/prepare/PreparePage";
import { offeredHostKey } from "./state/credentials";
import { guardTaps } from "./ui/tapGuard";

addEventListener("hashchange", () => location.reload());

guardTaps();
render(<PreparePage offeredKey={offeredHostKey()} />, document.body);
