apiVersion: v2
name: sluice
description: Makes language-model output safe to act on.
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
