import os

port: int = int(os.environ["PORT"])

c.JupyterHub.bind_url = f"http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{port + 1}"
c.JupyterHub.default_url = "/hub/home"
c.JupyterHub.spawner_class = "simple"

c.ConfigurableHTTPProxy.should_start = False
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{port + 2}"

c.JupyterHub.authenticator_class = "shared-password"
c.Authenticator.allowed_users = {"alice"}
c.SharedPasswordAuthenticator.user_password = os.environ["APP_PASSWORD"]
