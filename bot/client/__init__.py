"""The discord.py client: admitting and routing interactions, and following the gateway."""
