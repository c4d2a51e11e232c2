fabriclab: 1
name: Merging fabrics
description: Join two working fabrics, past a domain conflict and a zone conflict, with production running.
devices:
  app1: { model: linux-host, nvme: false }
  app2: { model: linux-host, nvme: false }
  east: { model: brocade-g620, domain: 1, insistentDomain: true }
  west: { model: brocade-g620, domain: 1, insistentDomain: true }
  flash: { model: ibm-flashsystem-9200 }
  vault: { model: ibm-flashsystem-9200 }
links:
  - { ends: [app1:p0, east:2] }
  - { ends: [flash:n1p1, east:10] }
  - { ends: [app2:p0, west:0] }
  - { ends: [vault:n1p1, west:8] }
  - { ends: [vault:n2p1, west:9] }
  - { ends: [east:15, west:15] }
ports:
  east:15: { disabled: true }
  app1:p0: { wwpn: "10:00:00:10:9b:00:0a:01" }
  flash:n1p1: { wwpn: "50:05:07:68:10:00:0f:01" }
zoning:
  - switches: [east]
    aliases: { tape: ["50:05:07:63:12:4b:00:01"] }
    zones: { z_app: ["10:00:00:10:9b:00:0a:01", "50:05:07:68:10:00:0f:01"] }
    configs: { prod_cfg: [z_app] }
    effective: prod_cfg
  - switches: [west]
    aliases: { tape: ["50:05:07:63:12:4b:00:01"] }
    zones: { z_app: ["1,0", "1,8"] }
    configs: { west_cfg: [z_app] }
    effective: west_cfg
volumes:
  orders-data: { array: flash, protocol: fcp, gib: 100, hosts: [app1] }
  archive-data: { array: vault, protocol: fcp, gib: 100, hosts: [app2] }
  backups: { array: vault, protocol: fcp, gib: 400, hosts: [app1] }
workloads:
  orders: { host: app1, volume: orders-data, readPercent: 70, outstanding: 2, rateIops: 100 }
  archive: { host: app2, volume: archive-data, readPercent: 70, outstanding: 2, rateIops: 100 }
  backup: { host: app1, volume: backups, blockBytes: 16384, readPercent: 0, randomPercent: 0, outstanding: 2, rateIops: 50 }
exercise:
  lesson: 6
  minutes: 20
  objectives:
    - Read why a link between switches has segmented
    - Change a domain ID, and foresee what that breaks
    - Make two zone databases agree, and merge them with no outage
  keep:
    - { check: undisturbed, workload: orders }
  steps:
    - title: Survey both sides
      panel: console
      text: |
        `east` and `west` were set up by different teams, and each is a fabric of its own. Now `app1` must send its backups to `vault`, on the other side. An **inter-switch link** (ISL) has been cabled at port 15 of each, and is still disabled.

        When an ISL comes up, the two fabrics try to **merge** into one, with one name server and one zone database. Survey them first:

        ```console east
        fabricshow
        ```

        ```console west
        fabricshow
        ```

        The number before the colon is the **domain ID**, the first byte of every FCID on that switch. By mouse, select each switch and read **Present domain**.

        The workload `orders` is production. It must not stop at any point in this lesson.
      question:
        ask: What is the domain ID of west?
        equals: "1"
        explain: Both have domain ID 1, the factory setting. Both are also **insistent**, which means that they will not accept another.
      hints:
        - It is at the start of the line that ends with the switch's name.
    - title: Bring up the ISL
      panel: console
      text: |
        Make your prediction below, and then enable the ISL:

        ```console east
        portenable 15
        switchshow | grep E-Port
        ```

        An **E-Port** (expansion port) is an end of an ISL. By mouse, right-click the ISL and choose **Enable east:15**, then select it to read its state.
      question:
        ask: What will happen?
        choices:
          - The fabrics merge
          - The ISL carries nothing, and each side carries on alone
          - Both fabrics stop until the conflict is settled
        answer: 2
        explain: Two switches with one domain ID would hand out the same addresses. So the link is **segmented**, which means that it has light but carries no traffic. That protects both sides.
      checks:
        - { check: link, port: east:15, state: segmented, text: The switches have tried to merge }
      keep: &archive-goes-on
        - { check: undisturbed, workload: archive }
      hints:
        - It is east's end of the ISL that is disabled.
        - |
          ```console east
          portenable 15
          ```
      solution:
        - { do: set-port, port: east:15, disabled: null }
      outcome: The switch names the reason for a segmented link. This one is a domain conflict.
    - title: Change a domain ID
      panel: console
      text: |
        One switch must take a new domain ID. It has to be disabled for that, and all its devices get new FCIDs, so choose the side that can stand an outage. The owners of `archive` have agreed to one.

        Look at west's zone first. A member such as `1,8` means "whatever is on domain 1, port 8".

        ```console west
        cfgactvshow
        ```

        Make your prediction below, and give `west` domain ID 2. `configure` asks four questions: whether to set the fabric parameters, the domain ID, whether to insist on it, and a hold time, which stays at 220.

        ```console west
        switchdisable
        configure
        y
        2
        y
        220
        switchenable
        ```

        By mouse, select `west` and set **Configured domain** to 2. That disables and enables the switch for you.
      question:
        ask: Once west is enabled again, what will the workload archive do?
        choices:
          - Resume, since the WWPNs have not changed
          - Resume, since the switch rewrites its zones
          - Stay down, since its zone no longer matches any port
        answer: 3
        explain: The zone still says `1,0` and `1,8`, and those ports are now `2,0` and `2,8`. A zone of WWPNs would have survived.
      checks:
        - { check: distinct-domains, between: [east, west] }
        - { check: link, port: app2:p0, state: up, text: west is back in service }
      hints:
        - Change west, since disabling east would stop production.
        - "`configure` offers the domain ID only while the switch is disabled. Remember `switchenable` afterwards."
        - |
          ```console west
          switchdisable
          configure
          y
          2
          y
          220
          switchenable
          ```
      solution:
        - { do: set-device, device: west, domain: 2 }
      outcome: The domain IDs differ now. Always look for zones by domain and port before you change one.
    - title: Mend the broken zone
      panel: console
      text: |
        Get `archive` running again. `app2` needs the port `n1p1` of `vault`, and no other. This time zone them by WWPN, which you can read at ports 0 and 8:

        ```console west
        switchshow | grep F-Port
        ```

        Remove the old members too. After a merge, `1,0` and `1,8` would mean two ports of `east`.

        By mouse, pick the fabric `west` in Zoning, open **Zones**, change the members of `z_app`, and click **Activate**.
      checks:
        - { check: running, workload: archive }
        - &spare-apart { check: isolated, between: [app2, vault:n2p1] }
      hints:
        - Change the members of `z_app` on west, and put the change in force.
        - Use `zoneadd` before `zoneremove`, because a zone is deleted with its last member. Then enable `west_cfg`.
        - |
          ```console west
          zoneadd "z_app", "{wwpn app2:p0}; {wwpn vault:n1p1}"
          zoneremove "z_app", "1,0; 1,8"
          cfgenable "west_cfg"
          y
          ```
      solution:
        - { do: edit-zoning, switch: west, zones: { z_app: ["{wwpn app2:p0}", "{wwpn vault:n1p1}"] } }
        - { do: activate-zoning, switch: west, config: west_cfg }
      outcome: The outage is over. From here on, neither side may lose any I/O.
    - title: Read the second reason
      panel: console
      text: |
        The ISL tried again when `west` came back. See how it fared, and what the switch logged:

        ```console east
        switchshow | grep E-Port
        errdump | tail -6
        ```

        By mouse, select the ISL.
      question:
        ask: What is the state of the ISL now?
        choices: [The fabrics have merged, "Segmented, by a domain conflict", "Segmented, by a zone conflict"]
        answer: 3
        explain: A merge stops at the first conflict, so one can hide another. A fabric has one effective configuration, and these two enforce different ones.
    - title: Compare the databases
      panel: console
      text: |
        Fabric OS merges two zone databases only if both of these hold:

        1. If both sides have an effective configuration, it is the same one, with the same zones.
        2. A name that is defined on both sides means the same on both.

        Whatever is defined on one side alone is copied to the other. You know that the first rule is broken. Check the second:

        ```console east
        cfgshow
        ```

        ```console west
        cfgshow
        ```

        By mouse, look through **Aliases** and **Zones** for each fabric.
      question:
        ask: Which name breaks the second rule?
        equals: z_app
        explain: Each team called its zone `z_app`, with different members. The alias `tape` is on both sides too, but it is the same on both, and so does no harm.
      hints:
        - Two names are defined on both switches. Compare their members.
    - title: Merge with no outage
      panel: console
      text: |
        The quick way is to wipe west's zoning, so that it takes east's. That would cut off `app2`. Make the two sides agree instead:

        1. On `west`, rename `z_app`, with `zoneobjectrename`.
        2. On each switch, create the other's zone, with the same name and the same WWPNs. A zone may name WWPNs that are not in the fabric yet.
        3. On each, enable a configuration `prod_cfg` that holds both zones.
        4. Disable and enable the ISL's port. A segmented link does not try again by itself.

        | Zone of | Member |
        |---|---|
        | east | `{wwpn app1:p0}` |
        | east | `{wwpn flash:n1p1}` |
        | west | `{wwpn app2:p0}` |
        | west | `{wwpn vault:n1p1}` |

        By mouse, use **Zones** and **Configurations** for each fabric, and **Activate**. To rename a zone, type over its name. On `west`, pick `prod_cfg` in the list above **Activate** first, or you will activate `west_cfg` again. Then right-click the ISL and choose **Reset link**.
      question:
        ask: Once the fabrics have merged, will app1's backup start?
        choices: ["Yes, since vault is then in its fabric", "No, since no zone holds both app1 and vault"]
        answer: 2
        explain: A merge gives the two sides a route to each other. Who may use it is still up to the zones.
      checks:
        - { check: same-fabric, between: [east, west] }
        - &hosts-apart { check: isolated, between: [app1, app2] }
        - &flash-apart { check: isolated, between: [app2, flash] }
        - *spare-apart
      keep: *archive-goes-on
      hints:
        - You are done when `cfgactvshow` prints the same on both switches. If the ISL segments again, `errdump` says what still differs.
        - On west, rename `z_app` to `z_app2`, create `z_app` as east has it, and create and enable `prod_cfg` with both. On east, create `z_app2`, add it and enable. Then reset the ISL.
        - |
          ```console west
          zoneobjectrename "z_app", "z_app2"
          zonecreate "z_app", "{wwpn app1:p0}; {wwpn flash:n1p1}"
          cfgcreate "prod_cfg", "z_app; z_app2"
          cfgenable "prod_cfg"
          y
          ```

          ```console east
          zonecreate "z_app2", "{wwpn app2:p0}; {wwpn vault:n1p1}"
          cfgadd "prod_cfg", "z_app2"
          cfgenable "prod_cfg"
          y
          portdisable 15
          portenable 15
          fabricshow
          ```
      solution:
        - &agreed
          do: edit-zoning
          switch: west
          zones:
            z_app: ["{wwpn app1:p0}", "{wwpn flash:n1p1}"]
            z_app2: ["{wwpn app2:p0}", "{wwpn vault:n1p1}"]
          configs: { prod_cfg: [z_app, z_app2], west_cfg: null }
        - { do: activate-zoning, switch: west, config: prod_cfg }
        - { <<: *agreed, switch: east, configs: { prod_cfg: [z_app, z_app2] } }
        - &activate { do: activate-zoning, switch: east, config: prod_cfg }
        - { do: reset-link, port: east:15 }
      outcome: "`fabricshow` now lists both switches, and neither side lost an I/O."
    - title: Zone across the ISL
      panel: console
      text: |
        Now for the purpose of it all. Zone `app1` to the spare port of `vault`, `n2p1`, so that the workload `backup` starts. `nsshow` lists only a switch's own devices, and this lists those on the others:

        ```console east
        nscamshow
        ```

        Make your prediction below, and do the work on `east`. Afterwards, run `cfgactvshow` on `west`.
      question:
        ask: You enable the new zone on east. What must be done on west?
        choices: [Nothing, The configuration must be enabled there too, The ISL must be reset]
        answer: 1
        explain: One fabric has one zone database, and a change on any switch goes to all. So does a mistake.
      checks:
        - { check: running, workload: backup }
        - *hosts-apart
        - *flash-apart
        - *spare-apart
      keep: *archive-goes-on
      hints:
        - It is an ordinary zone. WWPNs do not say which switch they are on.
        - Create a zone with app1 and `vault:n2p1`, add it to the effective configuration, and enable that. In the **Matrix**, click their cell and **Activate**.
        - |
          ```console east
          zonecreate "z_backup", "{wwpn app1:p0}; {wwpn vault:n2p1}"
          cfgadd "prod_cfg", "z_backup"
          cfgenable "prod_cfg"
          y
          ```

          ```console west
          cfgactvshow
          ```
      solution:
        - do: edit-zoning
          switch: east
          zones: { z_backup: ["{wwpn app1:p0}", "{wwpn vault:n2p1}"] }
          addZones: { prod_cfg: [z_backup] }
        - *activate
      outcome: The backup crosses the ISL.
    - title: Lose the ISL
      panel: performance
      text: |
        The fabric now hangs on one cable. Make your prediction below, and then take the ISL down: disable port 15 on either switch, or right-click the link and choose **Pull cable**.
      question:
        ask: Which workloads will stop?
        choices: [All three, "backup and archive, since west got its zoning from east", Only backup]
        answer: 3
        explain: The fabric splits in two, and each half keeps the whole effective configuration. Only the traffic that crossed the ISL stops.
      checks:
        - { check: separate-fabrics, between: [east, west] }
      keep: *archive-goes-on
      hints:
        - Take down the one link, and leave both switches running.
        - |
          ```console east
          portdisable 15
          ```
      solution:
        - { do: link-down, port: east:15 }
      outcome: Real fabrics join their switches with at least two ISLs, so that one cable cannot split them.
  debrief: |
    Before you enable an ISL between two fabrics, check three things:

    1. **Domain IDs** are all different. Changing one is an outage for that switch, and breaks zones by domain and port.
    2. **Effective configurations** are the same, or one side has none.
    3. **Names** that both sides define mean the same on both.

    If one fails, the link segments and both sides carry on. Read the reason in `switchshow` and `errdump`, mend it, and reset the link.

    NX-OS calls such a link isolated, and judges each VSAN apart. Its zone sets need not have the same name, but active zones of one name must match.

    Never merge the A and B fabrics of lesson 5, whose whole purpose is to be separate. Lesson 7 stretches an ISL over distance.
