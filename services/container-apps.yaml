service: Container Apps
link: https://learn.microsoft.com/azure/reliability/reliability-container-apps
resources:
  - type: Microsoft.App/managedEnvironments
    placement:
      - { when: { field: properties.zoneRedundant, equals: true, default: false }, is: zoneRedundant }
      - is: regional
    needs:
      - what: its subnet
        at: ["properties.vnetConfiguration.infrastructureSubnetId"]
        assumed: What the input does not show of its network path is assumed not to fail.
    zoneFailover: [{ rto: 0s }]
    examples:
      zoneRedundant: [{ properties: { zoneRedundant: true } }]
      regional: [{}]

  - type: [Microsoft.App/containerApps, Microsoft.App/jobs]
    role: host
    runsOn: its environment
    placement: [{ is: zoneRedundant }]
    domains: ["*azurecontainerapps.*"]
    addresses: [properties.configuration.ingress.fqdn]
    # Azure does not show the values of secrets.
    settingsUnread: { allOf: [{ is: deployed }, { field: properties.configuration.secrets, exists: true }] }
    needs:
      - { what: its environment, at: [properties.environmentId], orAt: properties.managedEnvironmentId, required: true }
      - { what: a bound service, at: ["properties.template.serviceBinds[].serviceId"] }
      - what: what a setting names
        freeText: true
        at:
          - properties.template.containers[].env
          - properties.template.containers[].image
          - properties.configuration.secrets
          - properties.configuration.registries[].server
      - what: a file share
        when: { field: properties.template.volumes, some: { field: storageName, exists: true } }
        freeText: true
        via: [{ ref: [properties.environmentId, properties.managedEnvironmentId] }, { child: storages }]
        at: [properties.azureFile, properties.nfsAzureFile]
      - what: the target of a service connector
        via: [{ referrers: { type: Microsoft.ServiceLinker/linkers, together: true } }]
        at: [properties.targetService.id]
        assumed: It is assumed to have no service connector that the input does not show.
    # With fewer replicas, one must first start elsewhere.
    zoneFailover: [{ when: { field: properties.template.scale.minReplicas, greaterOrEquals: 2 }, rto: 30s }]
    examples: { zoneRedundant: [{}] }
