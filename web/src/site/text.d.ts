/** The build takes these in as strings. */
declare module "*.txt" {
  const text: string;
  export default text;
}
