# A public address on render.com, from a copy of this repository. See docs/hosting.md.
services:
  - type: web
    name: multinomial-lab
    runtime: python
    plan: free
    buildCommand: pip install .
    startCommand: multinom --server.address 0.0.0.0 --server.port $PORT --server.headless true --browser.serverAddress $RENDER_EXTERNAL_HOSTNAME
    healthCheckPath: /_stcore/health
