# A training cluster for Loopscope: open it on the page, or run `loopscope train placement FILE`.
version: 1
world: default # exact, default or harsh: how much is hidden from the schedulers
bandwidth: { sameNode: 16, sameRack: 5, sameZone: 2.5, acrossZones: 1 } # GB/s
nodes:
  - { id: new, count: 2, zone: east, rack: 1, gpus: 4, speed: 2 }
  - { id: old, count: 2, zone: east, rack: 2, gpus: 4 }
  - { id: far, count: 2, zone: west, gpus: 6, speed: 1.5 }
  - { id: hot, zone: west, gpus: 4, speed: 2, slowdown: 1.7 } # no scheduler is told of the slowdown
jobs:
  - { name: vision, workers: 8, pattern: ring, computeSeconds: 1.8, modelGigabytes: 0.1, iterationsPerEpoch: 600 }
  - { name: speech, workers: 6, pattern: hierarchical, computeSeconds: 1.2, modelGigabytes: 0.3, iterationsPerEpoch: 400 }
  - { name: ranking, workers: 4, pattern: one-to-many, computeSeconds: 0.5, modelGigabytes: 0.2, iterations: 20000 }
  - { name: search, workers: 3, pattern: tree, computeSeconds: 0.9, modelGigabytes: 0.05, iterations: 30000 }
  - { name: spam, workers: 2, pattern: butterfly, computeSeconds: 0.4, modelGigabytes: 0.02, iterations: 15000 }
