// The pages that the home page and a scenario do without, so that those start sooner.

export { BothPlaces } from "../compare/BothPlaces";
export { ComparePage } from "../compare/ComparePage";
export { pageKeyOf, ResultPage } from "../compare/ResultPage";
export { EditPage } from "../editor/EditPage";
