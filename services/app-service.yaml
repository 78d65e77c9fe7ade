service: App Service
link: https://learn.microsoft.com/azure/reliability/reliability-app-service
resources:
  - type: Microsoft.Web/serverFarms
    placement:
      - { when: { field: properties.zoneRedundant, equals: true, default: false }, is: zoneRedundant }
      - is: regional
    needs:
      - { what: its environment, at: [properties.hostingEnvironmentProfile.id] }
    examples:
      zoneRedundant: [{ properties: { zoneRedundant: true } }]
      regional: [{}]

  - type: Microsoft.Web/sites
    role: host
    runsOn: its plan
    placement: [{ is: zoneRedundant }]
    domains: [azurewebsites.*]
    addresses: [properties.defaultHostName, "properties.hostNames[]"]
    stopped: { field: properties.state, equals: Stopped }
    # The Reader role cannot list a site's settings.
    settingsUnread: { is: deployed }
    needs:
      - { what: its plan, at: [properties.serverFarmId], type: Microsoft.Web/serverFarms, required: true }
      - what: what a setting names
        freeText: true
        at:
          - properties.siteConfig.appSettings
          - properties.siteConfig.connectionStrings
          - properties.siteConfig.azureStorageAccounts
          - properties.siteConfig.linuxFxVersion
          - properties.siteConfig.windowsFxVersion
          - properties.functionAppConfig.deployment.storage.value
      - what: what a setting names
        freeText: true
        via: [{ child: config, named: [appsettings, azurestorageaccounts, connectionstrings] }]
        at: [properties]
      - what: what a setting names
        freeText: true
        via: [{ child: config, named: [web] }]
        at:
          - properties.appSettings
          - properties.azureStorageAccounts
          - properties.connectionStrings
          - properties.linuxFxVersion
          - properties.windowsFxVersion
      - what: its subnet
        at: ["properties.virtualNetworkSubnetId"]
        assumed: What the input does not show of its network path is assumed not to fail.
      - what: the target of a service connector
        via: [{ referrers: { type: Microsoft.ServiceLinker/linkers, together: true } }]
        at: [properties.targetService.id]
        assumed: It is assumed to have no service connector that the input does not show.
    zoneFailover: [{ rto: 0s }]
    examples: { zoneRedundant: [{}] }

  - type: Microsoft.Web/hostingEnvironments
    placement:
      - { when: { field: properties.zoneRedundant, equals: true, default: false }, is: zoneRedundant }
      - is: regional
    examples:
      zoneRedundant: [{ properties: { zoneRedundant: true } }]
      regional: [{}]

  # Its content is served from many regions. Its managed functions are not, and are not followed.
  - type: Microsoft.Web/staticSites
    role: host
    placement: [{ is: global }]
    addresses: [properties.defaultHostname]
    needs:
      - what: its backend
        via: [{ child: linkedBackends }]
        at: [properties.backendResourceId]
        assumed: It is assumed to have no backend that the input does not show.
    examples: { global: [{}] }
