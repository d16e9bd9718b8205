from django.db import migrations, models

import accounts.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_leaders"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "This username is taken. Try another one."},
                help_text="To log in with. Letters and digits, with no space.",
                max_length=150,
                unique=True,
                validators=[accounts.names.validate_username],
                verbose_name="username",
            ),
        ),
    ]
