import { render } from "preact";
import "./styles/base.css";

render(<h1>Counterturn</h1>, document.body);
