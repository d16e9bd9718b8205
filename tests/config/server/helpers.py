"""One request to an ASGI application, in the test's own process."""

from asgiref.sync import async_to_sync
from httpx import ASGITransport, AsyncClient


@async_to_sync
async def get(application, path, method="GET", scheme="http", **headers):
    headers = {name.replace("_", "-"): text for name, text in headers.items()}
    transport = ASGITransport(application)
    async with AsyncClient(transport=transport, base_url=f"{scheme}://localhost") as client:
        return await client.request(method, path, headers=headers)
