/** The entry point of the lobby. It is a script of its own, which no player needs. */
import "./styles/lobby-page.css";
import { render } from "preact";
import { LobbyPage } from "./pages/lobby/LobbyPage";
import { offeredHostKey } from "./state/credentials";
import { guardTaps } from "./ui/tapGuard";

// A link pasted over this page differs only in its fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());

guardTaps();
render(<LobbyPage offeredKey={offeredHostKey()} />, document.body);
