import { render } from "preact";
import { App } from "./App";
import { followAddress } from "./address";

const root = document.getElementById("app");
if (root) {
  followAddress();
  render(<App />, root);
  document.getElementById("unstarted")?.remove();
}
