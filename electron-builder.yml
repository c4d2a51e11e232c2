# `npm run package` reads this.
appId: org.fabriclab.app
productName: Fabric Lab
copyright: Copyright (c) 2026 Fabric Lab contributors
artifactName: fabric-lab-${version}-${os}-${arch}.${ext}
directories:
  buildResources: packaging
  output: release
extraMetadata:
  # The package's own entry is the library.
  main: dist/desktop/main.js
  author: { name: Fabric Lab contributors }
  desktopName: fabric-lab.desktop
  # A .deb must name one, and the project has none.
  homepage: about:blank
# The shell and the page are bundled, so no other package is needed.
files:
  - dist/desktop/**
  - dist/web/**
  - public/labs/**
  - LICENSE
  - "!node_modules/**"
npmRebuild: false
publish: null
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true

# Only Linux can tell a .lab.yaml from any other .yaml. Elsewhere the app offers itself under "Open with".
linux:
  target: [AppImage, deb]
  icon: packaging/icon.png
  category: Education;Science
  executableName: fabric-lab
  syncDesktopName: true
  maintainer: Fabric Lab contributors
  synopsis: A storage network on a laptop
  fileAssociations:
    - { ext: labsnap, description: Fabric Lab snapshot, mimeType: application/x-fabriclab-snapshot }
    - { ext: lab.yaml, description: Fabric Lab lab, mimeType: application/x-fabriclab-lab+yaml }

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
  icon: packaging/icon-mac.png
  category: public.app-category.education
  # An ad hoc signature, which Apple silicon needs at the least. To distribute, name a Developer ID and harden.
  identity: "-"
  hardenedRuntime: false
  fileAssociations:
    - { ext: labsnap, name: Fabric Lab snapshot, role: Editor, rank: Owner }
    - { ext: yaml, name: YAML document, role: Editor, rank: Alternate }

win:
  target: [nsis, zip]
  icon: packaging/icon.png
  fileAssociations:
    - { ext: labsnap, name: FabricLab.Snapshot, description: Fabric Lab snapshot }
nsis:
  oneClick: false
  # electron-builder supports file associations only for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true
  include: packaging/open-with.nsh
