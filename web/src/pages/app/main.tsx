import { render } from "preact";
import { followAddress } from "../../site/address";
import { App } from "./App";

const root = document.getElementById("app");
if (root) {
  followAddress();
  render(<App />, root);
  document.getElementById("unstarted")?.remove();
}
