@echo off
rem Runs the usher command from an unpacked archive. Add this folder to your PATH.
setlocal DisableDelayedExpansion
set "USHER_JAVA=java"
if defined JAVA_HOME set "USHER_JAVA=%JAVA_HOME:"=%\bin\java.exe"
"%USHER_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms16m -XX:-UsePerfData -Xlog:disable -Djdk.console=java.base -Dsun.misc.unsafe.memory.access=allow -jar "%~dp0..\usher.jar" %*
exit /b %ERRORLEVEL%
