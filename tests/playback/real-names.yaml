version: 1
title: Long names and small tasks
until: 300
openAt: 130
zones: [ap-northeast-1a, ap-northeast-1c, ap-northeast-1d]
instances:
  - { id: i-0a1b2c3d4e5f6071, count: 9, instanceType: m5.xlarge }
taskDefinitions:
  "checkout-api-production:142": { cpu: 256, memory: 512 }
  "checkout-api-production:143": { cpu: 256, memory: 512 }
  "log-forwarding-agent:3": { cpu: 100, memory: 256 }
services:
  - { serviceName: checkout-api-production, taskDefinition: "checkout-api-production:142", desiredCount: 18 }
  - { serviceName: log-forwarding-agent, taskDefinition: "log-forwarding-agent:3", schedulingStrategy: DAEMON }
actions:
  - { at: 120, do: updateService, service: checkout-api-production, taskDefinition: "checkout-api-production:143" }
