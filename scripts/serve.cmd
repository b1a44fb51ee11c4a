@echo off
rem scripts/serve, for Windows.
py -3 "%~dp0environment.py" requirements.txt || exit /b 1
"%~dp0..\.venv\Scripts\python.exe" "%~dp0..\manage.py" serve %*
