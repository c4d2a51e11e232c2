declare module 'virtual:bundled-labs' {
  /** The files in public/labs, in order of `id`: the file's name without `.lab.yaml`. */
  export const bundledLabs: { id: string; text: string }[];
}
