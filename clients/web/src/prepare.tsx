import { render } from "preact";
import { Entrance } from "./prepare/Entrance";
import { offeredHostKey } from "./secrets";
import { guardTaps } from "./widgets/tapGuard";
import "./styles/index.css";
import "./prepare/styles/desk.css";
import "./prepare/styles/drafting.css";
import "./prepare/styles/charts.css";

addEventListener("hashchange", () => location.reload());

guardTaps();
render(<Entrance offeredKey={offeredHostKey()} />, document.body);
